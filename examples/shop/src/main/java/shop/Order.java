package shop;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import lombok.Data;

@Data
public class Order {
    private Long id;
    private long customerId;
    private List<OrderLine> lines = new ArrayList<>();
    private BigDecimal total;
    private Status status = Status.NEW;
    private String paymentId;
    private Instant placedAt;

    public enum Status {
        NEW,
        AWAITING_REVIEW,
        PAID,
        SHIPPED,
        CANCELLED
    }
}
