package shop;

import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.NotNull;
import java.math.BigDecimal;
import lombok.Builder;
import lombok.Value;

@Value
@Builder
public class Customer {
    long id;

    @NotNull
    @Email
    String email;

    @NotNull
    Tier tier;

    boolean blocked;
    BigDecimal credit;

    public enum Tier {
        STANDARD,
        SILVER,
        GOLD
    }
}
