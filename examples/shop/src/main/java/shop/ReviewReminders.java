package shop;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;

@Service
public class ReviewReminders {
    @Autowired
    private OrderRepository orders;

    @Autowired
    private Mailer mailer;

    @Autowired
    private Clock clock;

    @Value("${shop.reviewers}")
    private String reviewers;

    /** Returns how many orders have waited for longer than the given time. */
    public int remind(Duration patience) {
        Instant limit = clock.instant().minus(patience);
        int overdue = 0;
        for (Order order : orders.findByStatus(Order.Status.AWAITING_REVIEW)) {
            if (order.getPlacedAt().isBefore(limit)) {
                overdue++;
            }
        }
        if (overdue > 0) {
            mailer.send(reviewers, overdue == 1 ? "An order awaits review" : overdue + " orders await review");
        }
        return overdue;
    }
}
